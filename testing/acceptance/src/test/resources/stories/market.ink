// Everything that a host can do to a story. The golden saves depend on this file's compiled form.
EXTERNAL price(item)
EXTERNAL chime()
EXTERNAL weather()
LIST Wares = pear, rope, lamp
VAR name = "stranger"
VAR gold = 10
VAR rate = 0.1
VAR bag = ()
VAR home = -> square

Welcome, {name}. # speaker: Porter # voice: hello.ogg # background: gate.png # show: porter porter.png
It is {weather()} today.
-> square

=== square
~ chime()
# music: crowd.ogg
# hide: porter
The square. You have {gold} gold.
<- gossip
+ [Buy a pear for {price("pear") + 1} # id: pear]
    ~ gold -= price("pear") + 1
    ~ bag += pear
    -> wrap -> square
+ [Roll the dice]
    You roll {RANDOM(1, 1000)}, win a {LIST_RANDOM(LIST_ALL(Wares))} and feel {~lucky|tired|tall|damp}.
    -> square
+ [Go home] -> home
+ [Leave]
    Goodbye. # meta.mark: left # meta.add: visits
    -> END

=== gossip
* [Listen] Pears are up again.
    -> square

=== wrap
It is wrapped in <>
yesterday's news.
->->

=== inn(room)
You take room {room}.
The bed is hard.
+ [Sleep] -> square

=== radio
Static.
A song.
+ [Switch off] Silence.
    -> DONE

=== function pay(amount)
~ gold -= amount
Paid {amount}.
~ return gold

=== function weather()
~ return "fair"
