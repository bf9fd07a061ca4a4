*start
[eval exp="f.coins = 10, f.has_key = false"]

*quay
[chara_new name=Mira storage=mira]
[chara_face name=Mira face=smile storage=mira_smile]
[chara_face name=Mira face=worried storage=mira_worried]
[bg storage=harbor]
[playbgm storage=tide time=1500]
[chara_show name=Mira]

#Mira
Welcome to the harbor. You came on the last boat, didn't you?[p]
[call storage=about.ks target=*warehouse]
[jump storage=warehouse.ks target=*door cond="f.has_key"]

*offer
#Mira
The key is five coins. You have [emb exp="f.coins"].[p]
[glink text="Buy the key" target=*buy exp="f.coins -= 5" cond="f.coins >= 5"]
[glink text="Leave" target=*leave]
[s]

*buy
[playse storage=coins]
[give_item item=warehouse_key declined=*refund]
[eval exp="f.has_key = true"]
#Mira:smile
It's yours. You have [emb exp="f.coins"] coins left.[p]
[jump storage=warehouse.ks target=*door]

*refund
[eval exp="f.coins += 5"]
#Mira:worried
Your bag is full. Here, take your coins back: that makes [emb exp="f.coins"] again.[p]

*leave
#Mira:default
Come back when you want to see inside.[p]
[s]
