; The game starts each label when the player speaks to that villager.
*baker
#Baker
Fresh from the oven! You have [emb exp="f.coins"] coins, I see.[p]
[shop greeting="What will it be?" item=f.lunch left=*browsing]
One [emb exp="f.lunch"]. That leaves you [emb exp="f.coins"].[p]
[s]

*browsing
Looking is free. Smelling, too.[p]
[s]

*fisher
#Fisher
[if exp="f.lunch"]
Is that a [emb exp="f.lunch"]? You are the first thing to bite all day.[p]
[else]
Not a nibble since dawn. The baker will feed you sooner than this pond.[p]
[endif]
[s]
