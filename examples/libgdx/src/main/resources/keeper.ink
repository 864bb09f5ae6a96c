EXTERNAL has_oil()
EXTERNAL light_lantern()
VAR lit = false
-> DONE

=== keeper ===
{lit: Look at it burn. The boats will find us tonight. -> END}
{keeper == 1: The lantern is dry, and the boats are still out.|Any luck with the oil?}
- (ask)
* [Where is the oil?]
    In the far corner, past the slimes. They only bite if you do.
    -> ask
* {has_oil()} [Here is your oil.]
    ~ light_lantern()
    ~ lit = true
    Bless you. Stand back, it spits.
    -> END
+ [I will be back.]
    Mind the water.
    -> END
