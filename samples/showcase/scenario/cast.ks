; Who and what the story uses. first.ks calls this once.
[chara_new name=Hana storage=hana color=0xffc4d0]
[chara_face name=Hana face=smile storage=hana_smile]
[chara_face name=Hana face=worried storage=hana_worried]
[chara_mouth name=Hana half=hana_half open=hana_open]
[chara_layer name=Hana part=neck id=bare]
[chara_layer name=Hana part=neck id=scarf storage=scarf]
[chara_new name=Mira storage=mira color=0x9fe6d8]
[chara_face name=Mira face=smile storage=mira_smile]
[chara_mouth name=Mira half=mira_half open=mira_open]
[chara_config talk_focus=brightness brightness_value=82 time=150]
[autowc enabled=true ch=",!?" time="4,8"]

[keyframe name=sway]
[frame p=0% rotate=-5 y=0]
[frame p=100% rotate=5 y=-12]
[endkeyframe]

[keyframe name=hop]
[frame p=50% y=18]
[frame p=100% y=0]
[endkeyframe]

; A full-screen page for narration, beside the usual box at the bottom.
[position layer=message1 left=0 top=0 width=1280 height=720 radius=0 opacity=150]
[position layer=message1 marginl=240 marginr=240 margint=220 marginb=80]

[macro name=page]
[layopt layer=message0 visible=false][layopt layer=message1 visible=true][current layer=message1]
[chara_ptext]
[endmacro]

[macro name=box]
[layopt layer=message1 visible=false][layopt layer=message0 visible=true][current layer=message0]
[endmacro]

[macro name=lantern]
[image storage=lantern layer=1 name=lantern left=%left top=%top opacity=255 index=500 time=500 method=zoomIn]
[kanim name=lantern keyframe=sway time=1600 count=infinite direction=alternate easing=easeInOutSine]
[endmacro]

[macro name=ending]
[layopt layer=message0 visible=false][layopt layer=2 visible=true]
[ptext layer=2 text=%title x=0 y=270 width=1280 align=center size=64 edge=0x141a2b time=900]
[fadeoutbgm time=3000]
[waitclick]
[endmacro]
[return]
