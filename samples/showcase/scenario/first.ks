*start
[call storage=cast.ks]
[layopt layer=message0 visible=false]
[playbgm storage=snowfall time=1500]
[bg storage=village time=800]

[page]
On the night of the first snow, the village sends one lantern to the sky.[l][r][r]
They call it [ruby text=はつゆき length=2]初雪の[ruby text=ともしび]灯, the first-snow light.[p]

[box]
[chara_show name=Hana]
#Hana
It's my turn this year. [font italic=true]Mine![resetfont][p]
[chara_show name=Mira]
#Mira:smile
Then here it is. I folded it myself, so [font bold=true]hold on tight[resetfont].[p]
[playse storage=chime volume=60]
[lantern left=560 top=250]
#Hana:smile
[kanim name=Hana keyframe=hop time=260 count=2]
It's so warm. And look,[wait time=400] it's [font color=0xa8d8ff]snowing[resetfont]![p]

[start_plugin id=kagpy:snow amount=90]
[bg storage=village_night method=universal rule=swirl time=1600]
#Mira:default
Right on time. Now we only need the wind to[delay speed=220]...[resetdelay][p]

*gust
[seopt buf=1 pan=-70][playse buf=1 storage=gust]
[start_plugin id=kagpy:snow wind=420]
[quake time=700 hmax=14 vmax=6]
[move layer=1 path="(700,120,255)(950,190,255)(1300,20,0)" time=450 spline=true accel=1.4]
#Hana:worried
[font shake=true size=40]No, no, no![resetfont] Come back![p]
[wm]
[start_plugin id=kagpy:snow wind=20]
#Mira
It's heading for the lake.[p]
Well, Hana? What now?
[glink text="Run after it" storage=lake.ks]
[glink text="Stay and fold another" storage=wish.ks]
[s]
