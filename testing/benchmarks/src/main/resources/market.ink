// The same story as market.kagari, line for line.
VAR day = 0
VAR gold = 10
VAR stock = 0
-> morning

=== morning
~ day += 1
~ temp price = 3 + day % 4
The shutters go up on another day at the market.
It is day {day}, and you have {gold} coins.
{stock > 2:
    The stall is well stocked, and people stop to look.
- else:
    The stall is nearly bare, and people walk on.
}
+ {gold >= price} [Buy a crate for {price}.]
    ~ gold -= price
    ~ stock += 1
    The carter heaves it down and takes your money.
+ {stock > 0} [Sell a crate.]
    ~ gold += price + 1
    ~ stock -= 1
    A cook from the inn carries it off.
+ [Sweep the floor.]
    ~ gold += 1
    You find a coin under the trestle.
- The shutters come down.
-> morning
