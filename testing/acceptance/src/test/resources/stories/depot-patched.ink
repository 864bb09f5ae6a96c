// depot.ink, with a new choice first and one more change in each scene.
LIST Kit = (lamp), cable
VAR purse = 10
VAR trusted = false
VAR siding = -> east
-> yard

=== yard ===
A guard wants your name.
* [Give it.]
* [Invent one.]
- The yardmaster hands you a docket.
* [Go to the counter.] -> counter
* [Go to the signal box.] -> signals
* [Go to the shed.] -> shed
* [Go to the platform.] -> platform

=== counter ===
~ temp price = 4
A ticket costs four.
* [Buy one.]
  ~ purse -= price
  You count out <>
  the coins.
* [Walk instead.]
- The shutter comes down.
-> END

=== signals ===
~ siding = -> spur
A lever is stiff with rust.
* [Pull it.]
* [Oil it.]
- -> siding

=== east ===
Coal wagons stand in the weeds.
-> END

=== spur ===
A dining car rots among the nettles.
Its tables are still laid.
-> END

=== shed ===
~ Kit += cable
- (rummage)
* [Prise open a tin box.] It is full of banknotes.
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
-> departure

=== departure ===
The train draws out.
...
-> END

=== office ===
Do you suspect the clerk?
* [Yes]
* [No]
  ~ trusted = true
- He blots his ledger.
* [Thank him.]
* [Say nothing.]
- -> END
