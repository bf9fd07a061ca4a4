*wish
[freeimage layer=1]
#Mira:smile
Let that one go. You're shivering: take this.[p]
[chara_part name=Hana neck=scarf time=400]
[chara_mod name=Hana face=default]
[filter sepia=80 blur=3]
[position layer=message1 vertical=true marginl=80 marginr=540 margint=150]
[page]
[font size=44][ruby text=はつゆき length=2]初雪や[r]　ふたりで[ruby text=お]折れば[r]　　あたたかい。[l]
[cm][box]
Grandmother's verse: first snow is warm, when two fold the paper.[p]
[free_filter]

#Mira:default
There. What do you wish for?[r]
[edit name=f.wish initial="Snow every year" length=460 maxchars=30]
[button graphic=flake enterimg=flake_lit hint="Light it" x=592 y=330 target=*light]
[s]

*light
[commit][cm]
[playse storage=chime]
[lantern left=560 top=280]
#Hana:smile
"[emb exp="f.wish"]." Carry it carefully.[p]
[layopt layer=message0 visible=false]
[anim name=lantern top=-=230 time=2500 effect=easeInOutQuad]
[chara_hide_all time=900][freeimage layer=1 time=500]
[bg storage=lake method=wipe from=top time=900]
[movie storage=aurora]
[ending title="A Wish for Two"]
[s]
