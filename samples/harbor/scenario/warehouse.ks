*door
[chara_hide_all]
[playse storage=door]
[bg storage=warehouse time=1000]
#
The lock turns. Inside, the air smells of rope and salt.[l][r]
On a crate by the window lies a roll of maps.[p]
[stopbgm time=1000]
[s]
