// Each knot shows one thing that blade-ink, left to itself, does otherwise than inkle's runtime.
LIST Ores = tin, iron, gold = 200
LIST Woods = ash, oak, yew = 200
VAR ore = (tin)
VAR wood = (oak)
VAR pay = 0
VAR name = "Ada"
-> END

== casts
{FLOAT(7) / 2} {7 / 2} {FLOAT(true) / 4} {-7 / 2} {INT(-2.5)} {FLOAT(7) / 10 > 0.5} {POW(2, 3) / 16}
-> END

== reals
~ pay = 8 * 1.25
{pay} {POW(10, 7)} {1 / FLOAT(3)} {0.1 + 0.2} {POW(10, -4)} {POW(10, -7)} {POW(10, 21)} {-pay * 0} {pay / 0}
{"$" + pay} {pay + "p"} {pay == "10"} {"110" ? pay} {"10.0" != pay} {"<{pay}>"} # paid: {pay}
{1.5 + said(pay) / 4}
-> END

== lists
{not ore} {not (ore - tin)} {(ore - tin) <= wood} {wood <= (ore - tin)}
{(yew, gold)} / {LIST_MAX((yew, gold))} / {LIST_MIN((ash, tin))}
-> END

== emptied(of_ore)
{of_ore:
    ~ clear(ore)
- else:
    ~ clear(wood)
}
* [Look] {of_ore: {LIST_ALL(ore)}|{LIST_ALL(wood)}}
-> END

== tagged
~ pay = 2.5 * 2
* [Pay # id: pay_{name} # cost: {pay} of {pay > 1:many|few} coins] Paid. # by {name} today
* [Leave]
- -> END

== indented
　An indent. 
　
* [　Bow　] 　You bow.
- -> END

== labelled
~ name = "Bo"
* {has("ore")} [Hand over the ore]
* {name == "Bo"} Sell[ it] now
* Ask [about {has("map"):the map}]
* [Wait # until: {name}]
- -> END

== undefined
~ temp odd = FLOAT(0) / 0
* [Look] {odd}
-> END

== function said(number)
{number}!
~ return number

== function has(thing)
~ return true

== function clear(ref list)
~ list = ()
