// caravan.ink, with one kind of patch in each scene.
EXTERNAL roll(skill)
VAR strength = 0
VAR luck = 0
VAR wits = 0
VAR spared = false
VAR fed = false
VAR toll = 0
The caravan waits for a driver.
-> END

=== muster ===
~ luck = roll("luck")
~ strength = roll("strength")
The quartermaster looks you up and down.
* [Sign the roll.]
* [Make your mark.]
- You are given a blanket and a spoon.
-> END

=== dice ===
~ luck = die()
~ strength = die()
~ wits = die()
The bones rattle in the cup.
* [Pocket them.]
* [Pass them on.]
- The fire burns low.
-> END

=== function die ===
~ return RANDOM(1, 100000)

=== thief ===
A stray dog trails the last wagon.
Will you feed it?
* [Yes]
  ~ fed = true
* [No]
- A boy is caught among the flour sacks.
Will you spare him?
* [Yes]
  ~ spared = true
* [No]
- The wagons roll on at dawn.
Which way now?
* [Follow the river.]
* [Cross the salt flats.]
- Dust hangs over the track.
Vultures keep pace with you.
-> END

=== arrival ===
The walls rise out of the haze.
* [Enter by the north gate.]
* [Enter by the south gate.]
- Your journey is over.
-> city

=== city ===
A herald asks your business.
* [Trade.]
* [Rest.]
- He waves you through.
-> END

=== vigil ===
You take the first watch.
* [Face the dunes.]
* [Face the camp.]
- Your relief comes late.
-> END

=== bazaar ===
A porter offers to carry your load.
* [Hire him.]
* [Refuse him.]
- The stalls are opening.
- (stalls)
<- smith
* [Watch the snake charmer.] The snake is asleep.
* (chart) [Buy the old map.] It is mostly blank.
* [Haggle for dates.] The grocer sighs.
+ [Leave the bazaar.]
  {chart: You follow the map.|You ask the way.}
  -> END
- -> stalls

= smith
* [Have the axle mended.] Sparks fly.
- -> stalls

=== bridge ===
~ toll = 2
A chain bars the bridge.
The far bank is green.
Frogs fall silent as you pass.
-> END
