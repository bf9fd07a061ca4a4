; A line that starts with ; is a comment. Tags stand in [brackets], or after @ on a line of their own.
*start
[image storage="bg001" layer=base time=600]
[playbgm storage="morning" time=1000]
This is a background.[l][r]
A click goes on, and the page turns at the end of this line.[p]

[image storage="hana" layer=0 pos=center time=300]
[wait time=500]

#Hana
Hello! I waited half a second before I spoke.[l][r]
Shall we stay up here for a while?[l][r][p]

[link target=*stay]Stay until evening[endlink][r]
[link target=*leave]Walk back down[endlink]
[s]

*stay
[cm]
[image storage="bg002" layer=base time=1000]
[image storage="hana_smile" layer=0 pos=center time=300]
[playse storage="chime"]
#Hana
I hoped you would say that. Just look at the sky.[p]
[jump target=*end]

*leave
[cm]
#Hana
All right. The hill will still be here tomorrow.[p]
[freeimage layer=0 time=300]

*end
#
[stopbgm time=1000]
The end.[p]
