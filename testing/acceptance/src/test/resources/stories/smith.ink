EXTERNAL pay(amount)
VAR trust = 0
-> DONE

=== smith ===
The smith looks up from the anvil.
- (ask)
* [Ask about the mine]
    It flooded last spring.
    ~ trust += 1
    -> ask
* [Buy a blade]
    ~ pay(5)
    A fine choice.
    -> ask
+ [Leave]
    Visit {smith} is over.
    -> END

=== guard ===
Halt, who goes there?
* [A friend] Pass, friend.
* [A foe] Then turn back.
- -> END
