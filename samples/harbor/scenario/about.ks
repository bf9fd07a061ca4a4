*warehouse
#Mira
That old warehouse has been locked since the storm.[l][r]
Nobody has been inside, and I have the only key.[p]
[glink text="Tell me more" target=*more]
[glink text="I must catch the boat back" target=*goodbye]
[s]

*more
#Mira
They say that the lighthouse keeper left his maps in there.[p]
[return]

; The story ends here, although it was reached by a call.
*goodbye
#Mira
Then run! It won't wait for you.[p]
[s]
