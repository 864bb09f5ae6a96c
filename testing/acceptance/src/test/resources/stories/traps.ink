// Corners of ink in which a save, or the game, could go wrong. Each knot is an entry.
EXTERNAL unheard_of()
LIST Keys = iron, brass
VAR ring = ()
VAR note = ""
VAR zero = 0
VAR big = 1.5
Choose an entry.
-> END

=== fallback
Pick.
* [Only] -> fallback
* [Other] -> fallback
* -> done

=== emptied_list
~ ring += iron
~ ring -= iron
Empty.
+ [Count] All: {LIST_ALL(ring)}.
-> END

=== held_text
Wait.
+ [One]
- + [Two] {note}!
-> END

=== infinity
~ big = big / zero
Vast.
+ [Compare] {big > big / 2.5: finite|infinite}
-> END

=== dead_end
First.
+ [On]
- Last words.
* {zero} [Never] -> done

=== division
Before.
~ zero = 1 / zero
-> done

=== spin
Before.
- (again)
~ zero = 0
-> again

=== glue
Before.
- (again) a<>
-> again

=== recursion
Before.
~ deeper()
-> done

=== threads
Before.
- (again)
<- again
-> done

=== unanswered
Before.
{unheard_of()}
-> done

=== done
Done.
-> END

=== function deeper()
~ deeper()
