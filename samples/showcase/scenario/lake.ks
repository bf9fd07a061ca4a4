*lake
[backlay]
[image storage=lake page=back]
[freeimage layer=0 page=back][freeimage layer=1 page=back]
[trans method=scroll from=right time=900][wt]
[lantern left=950 top=250]
[chara_show name=Hana pos=left_center face=worried]
#Hana
It has to be here somewhere.[p]
[camera x=200 y=40 zoom=1.5 time=1200 ease_type=easeInOutCubic]
#
Something glows in the tallest pine.[p]
[reset_camera time=700]

Touch the lantern to shake it free.
[clickable x=970 y=270 width=120 height=120 target=*free]
[s]

*free
[playse storage=chime]
[anim name=lantern left=-=420 top=-=130 time=1800 effect=easeInOutSine]
[chara_move name=Hana pos=right_center time=900 effect=easeOutCubic]
#Hana:smile
Up you go![p]
[mask time=500 color=0xffffff]
[bgmovie storage=aurora]
[mask_off time=1200]
#Hana
Oh... the sky is answering.[p]
[chara_hide name=Hana time=600]
[ending title="Northern Lights"]
[s]
