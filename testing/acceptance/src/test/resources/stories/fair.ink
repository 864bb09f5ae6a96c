VAR coins = 0
VAR luck = 0
LIST prizes = kite, whistle, ribbon, marble
VAR bag = ()

The fair has come to the water meadow.
* [Pay at the gate.] The gatekeeper stamps your hand.
* [Climb the fence.] A nail keeps a piece of your sleeve.
- -> lanes

=== lanes ===
The crowd is {~thin|thick|loud|sleepy|cheerful} this hour.
~ luck += RANDOM(1, 1000)
+ [Throw a hoop.] -> hoops -> lanes
+ [Have your fortune told.] -> tent -> lanes
* [Go home.] You walk home along the river with {coins} coins.
  -> END

=== hoops ===
The stallholder hands you a ring.
~ coins += RANDOM(1, 1000)
<> It is warm.
+ [Aim near.]
  ~ bag += LIST_RANDOM(LIST_ALL(prizes))
+ [Aim far.] It sails over the canvas.
- She rakes the rings back in.
->->

=== tent ===
A candle leans in the draught.
{shuffle:
- ~ luck += 1
- ~ luck += 20
- ~ luck += 300
}
+ [Ask about love.] She shakes her head.
+ [Ask about money.] She looks at your shoes.
- The flap falls shut behind you.
->->
