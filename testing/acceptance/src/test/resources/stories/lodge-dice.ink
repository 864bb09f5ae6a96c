// The lodge, with a draw added and one renamed, and a first guest and a first weather that are new.
LIST Guests = nun, judge, poet, pilot
VAR thief = ()
VAR stake = 0
VAR signed = false
VAR coins = 0
-> lodge

=== lodge ===
Snow has shut the pass.
~ temp wind = RANDOM(1, 3)
~ temp hand = RANDOM(1, 1000)
~ temp suspect = LIST_RANDOM(LIST_ALL(Guests))
{shuffle:
- -> thaw ->
- -> hail ->
- -> fog ->
- -> frost ->
}
The landlord turns the book round. Will you sign?
* [Yes]
    ~ signed = true
    The ink is nearly frozen.
* [No] He shrugs and shuts it.
- He lifts a lamp. Shall he show you to the bar?
* [Yes] You follow the light.
* [No] You find it by the smell.
- ~ stake = hand
~ thief = suspect
-> bar

=== bar ===
The fire spits.
* [Ask about the road.] It may open by Friday.
    -> bar
* [Claim the lost purse.]
    ~ coins += 40
    Nobody objects.
    -> bar
* [Ask about the guests.] They keep to themselves.
    -> bar
+ [Go to bed.] -> END

=== hail ===
Hail rattles on the roof.
->->

=== fog ===
Fog leans on the windows.
->->

=== frost ===
Frost creeps under the door.
->->

=== thaw ===
The gutters drip.
->->
