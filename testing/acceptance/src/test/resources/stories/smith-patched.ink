EXTERNAL pay(amount)
VAR trust = 0
-> DONE

=== smith ===
Sparks fly.
The smith looks up from the anvil.
- (ask)
* [Admire the forge]
    My mother built it.
    -> ask
* [Ask about the mine]
    It flooded last spring.
    ~ trust += 10
    -> ask
* [Buy a blade]
    ~ pay(5)
    A fine choice.
    -> ask
+ [Leave]
    Visit {smith} is over.
    -> END
