// depot-patched.ink puts a new choice first, so that every save is carried, and changes each scene in one more way.
LIST Kit = (lamp), rope
VAR purse = 10
VAR trusted = false
VAR siding = -> east
-> yard

=== yard ===
The yardmaster hands you a docket.
* [Go to the counter.] -> counter
* [Go to the signal box.] -> signals
* [Go to the shed.] -> shed
* [Go to the platform.] -> platform

=== counter ===
~ temp fare = 4
A ticket costs four.
* [Buy one.]
  ~ purse -= fare
  You count out <>
  the coins.
* [Walk instead.]
- The shutter comes down.
-> END

=== signals ===
~ siding = -> west
A lever is stiff with rust.
* [Pull it.]
* [Oil it.]
- -> siding

=== east ===
Coal wagons stand in the weeds.
-> END

=== west ===
A dining car rots among the nettles.
Its tables are still laid.
-> END

=== shed ===
~ Kit += rope
- (rummage)
* [Force the locker.] Wages spill out.
  ~ purse += 100
* [Read the rota.] Nobody is on duty.
+ [Leave the shed.] -> END
- -> rummage

=== platform ===
Steam fills the platform.
* [Board.]
* [Wave.]
- A whistle blows.
...
The train draws out.
...
-> END

=== office ===
Do you trust the clerk?
* [Yes]
  ~ trusted = true
* [No]
- He blots his ledger.
He locks the drawer.
* [Thank him.]
* [Say nothing.]
- -> END
