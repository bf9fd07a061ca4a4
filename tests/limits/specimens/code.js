var a = [1, 2.5, "x", null], d = {k: 1, "b c": [true]};
for (var i = 0; i < a.length; i++) { if (i % 2) continue; else f.a += a[i] + "\u3042\n"; }
for (var k in d) f[k] = typeof d[k] == "number" ? 0x1F << 2 : -1e3;
while (a.length > 1 && !(f.n++ >= 9)) a.pop(); // A comment.
f.s = "a,b".split(",").join("-").toUpperCase().substring(1, 3).padStart(5, "0");
f.m = Math.max(parseInt("12", 10), Math.floor(Math.random() * 6)) / 3 || 1;
delete d.k; /* Another. */ f.t = (1.5).toFixed(2) + a.indexOf(1);
