// The Night Ferry: Kagari's example story. About ten minutes, four endings.

LIST learned = quarrel, bylaw, window, pencil

VAR yards = 420             // river left to cross
VAR trust = 0               // how far Mrs Tarrow trusts you
VAR fares = 0               // pence in the satchel
VAR lamp_lit = false
VAR log_entry = "Fog"       // the Remarks column of the log

-> slipway

=== slipway ===
The bridge opens at six tomorrow, with a band. That leaves the Sallow chain ferry one more crossing, and you to work it. # background: slipway.png # music: river.ogg
Fog has been coming up the river since tea. You can see the ramp, most of the deck, and your own hands. At four minutes to midnight there is time to do one thing properly.
*   [Light the bow lamp.]
    ~ lamp_lit = true
    It takes three matches. The fog, which was grey, is now yellow.
*   [Grease the winch.]
    It goes for scrap on Friday. You do all eleven bearings and wipe them after.
*   [Count the float.]
    ~ fares += 90
    Ninety pence and a coat button. The button has balanced the books since before your time.
-   A man comes down the slip in office shoes, carrying a clipboard inside his coat like a kitten.
Lumb. Bridge Company. I'm to ride over and certify that you've stopped. # speaker: Mr Lumb
You had expected somebody larger. You have been composing remarks to him since Easter, mostly in the bath, and they were all meant for a man with a moustache.
*   ["Forty pence."]
    ~ fares += 40
    He has it ready. He has looked it up.
*   ["Undertakers ride free."]
    He laughs, then thinks about it, then goes and stands by the lifebelt.
-   -> boarding

=== boarding ===
Next is Pim Askey, twelve, with a euphonium. He has missed the ten o'clock and, by the look of him, missed it on purpose.
I spent my fare. It was on chips, so I can't get it back. # speaker: Pim
*   [Put in twenty pence of your own.]
    ~ fares += 20
    ~ trust++
    Somebody up the slip has stopped to watch you do it.
*   [Enter him as livestock.]
    Calves go free if accompanied. You put the euphonium down as the drover.
-   That seems to be all. You had thought there might be a crowd, and had been ready to be short with it. But the town is getting an early night, so as to be fresh for the bridge.
You have one hand on the gate when you hear heels. It is a small old woman in a good coat, with a copper jam pan in both arms. # show: tarrow tarrow.png
She holds out a ticket between two fingers. It is green. Tickets have been pink for as long as you have sold them.
Tarrow. It's the return half. I came over forty-one years ago and I've been busy. # speaker: Mrs Tarrow
You know the coat. Most afternoons it comes as far as the top of the slip, reads the timetable, and goes away again.
*   ["That's all in order."]
    ~ trust++
    She had an argument prepared, and needs a moment to put it away.
*   ["Fares have gone up."]
    Then I was wise to buy early. # speaker: Mrs Tarrow
-   Returns are clipped on landing. She tucks it into her glove and considers the wet ramp.
*   [Offer your arm.]
    ~ trust++
    She takes it as she would a handrail. Through two coats you can feel her shaking.
*   [Offer to take the pan.]
    I've got it this far. # speaker: Mrs Tarrow
-   You reach for the bell rope and close your hand on fog. The museum came for the bell on Tuesday.
*   [Say "Ding."]
    Mr Lumb notes the time.
*   [Just go.]
    It feels like leaving a house without shutting the door.
-   The chain rises dripping out of the river, passes through the winch, and lies down again behind you. The town goes out. # background: river.png # hide: tarrow
There is nothing to steer. The ferry is a piece of road that has been let off the lead, and your work is to know when it has had enough.
For that you have the fog bell on Far Sallow landing. It starts up now, small and flat, one stroke to every ten breaths. Mrs Tarrow sits down with her back to it.
-> deck

// The hub. Every option costs sixty yards, so it is left after six turns.
=== deck ===
{yards <= 60: -> silence}
<- passengers
*   [Write up the log.] -> logbook
*   {not lamp_lit} [Light the bow lamp.]
    ~ lamp_lit = true
    You edge forward and get it going. It shows you nothing, but it might show you to somebody.
    -> onward
+   [Take a sounding.]
    -> sounding ->
    -> onward
+   [Stand and listen.]
    -> river ->
    -> onward

= onward
~ yards -= 60
{yards:
- 300: -> eel_man ->
- 180: -> under_bridge ->
}
-> deck

// Threaded into the hub.
=== passengers ===
*   (sat) [Sit with Mrs Tarrow.] -> jam_pan
*   {sat} [Ask Mrs Tarrow why tonight.] -> why_tonight
*   (met) [See how Mr Lumb is doing.] -> lumb_rail
*   {met} [Ask Mr Lumb what is on the clipboard.] -> clipboard
*   [Find out what is wrong with Pim.] -> pim_bench

=== function distance() ===
{
- yards > 210: ~ return "not yet halfway"
- yards > 60: ~ return "past halfway"
- else: ~ return "sixty yards out"
}

=== sounding ===
~ temp feet = RANDOM(9, 16)
You swing the lead. {feet} feet{feet > 12:, and the tide still making|, and soft mud}. A chain ferry can't go anywhere else, but it is manners to ask.
->->

=== river ===
{shuffle:
- Somewhere upstream a cow coughs, with the whole valley to do it in.
- High overhead they are testing the bridge's loudspeakers. A voice counts to two, and again, getting no further.
- The chain ticks over the wheel. You know the mended link by its note, like a foot on the stairs.
- Geese go over, quite low, discussing the route.
}
->->

=== eel_man ===
A painted link clanks through the winch: {distance()}. Something knocks on the hull, low down, like a neighbour.
It is Noakes, in the eel punt. {lamp_lit: He has steered for your lamp.|He has found you by running into you.} Every night for nineteen years he has taken hold of your rail here and been towed to his traps, and neither of you has ever referred to it.
I hear you're stopping. I shan't miss it. It frightens the eels. # speaker: Noakes
*   ["How will you get to your traps?"]
    Row, I suppose. I've got the oars somewhere. My wife grows beans up them. # speaker: Noakes
*   ["That's nineteen years of half fares you owe."]
    I've never been aboard. I've only been going the same way with my hand out. # speaker: Noakes
-   He slides along the rail until he is level with the bench, and lifts his cap an inch to see under it.
That's Edda Orrell. You were going to let me know about the Harvest Dance. # speaker: Noakes
No, thank you, Dennis. # speaker: Mrs Tarrow
He nods. It is good to have things settled. Then he feels about between his boots and hands up a parcel in wet newspaper, about as long as your arm.
Smoked. It's not a present. I had it left over from the ones I was keeping. # speaker: Noakes
*   [Share it round.]
    ~ trust++
    You cut it in four on the winch cover. Mr Lumb asks whether it counts as hospitality, is told that it counts as eel, and eats the skin as well.
*   [Stow it in the locker.]
    It goes in with the flares and the lost gloves. You will have to clear that locker tomorrow, and it will be something to find one thing in it that is yours.
-   At the usual place he lets go. You hear him not rowing for quite some time.
->->

=== under_bridge ===
Another painted link: {distance()}. It begins to rain, in a strip about as wide as a road. You are passing under the bridge.
For three years you have watched it reach out from both banks, and hoped, without malice, that the halves would miss. Tonight there is only a coldness overhead, and the drip.
The winch coughs and slows. Something is coming up on the chain, long and sodden, with a great many small tongues.
It is the bunting. A hundred feet of it has come away from the parapet, and it is going into your gears one flag at a time.
*   [Cut it loose.]
    Your knife goes through it with a pleasure you would not care to have in the log. It sails off toward the sea, celebrating.
*   [Wind it back by hand and save it.]
    It takes all four of you, passing it along like a wet sheet. Mrs Tarrow turns out to have views on folding. Mr Lumb writes you a receipt.
-   Pim has found out that the arch has an echo. He tries it with his name, and then with a word he has been saving.
Were you always going to be the ferry? When you were my age? # speaker: Pim
*   ["It was only meant to be for one summer."]
    ~ trust++
    That's how it's done. Nobody could do it on purpose. # speaker: Mrs Tarrow
*   ["I was going to go to sea."]
    Pim works it out on the back of his music. Forty crossings a day, nineteen years. He tells you that you have been round the world twice, and asks what it was like.
-   The rain stops as if ruled off. Ahead, the fog bell is louder, and a little behind its time.
Mrs Tarrow has turned round on the bench. She says it is because of the draught.
->->

=== jam_pan ===
~ learned += quarrel
She moves the pan an inch, to show that there is room on the bench.
It was Mother's. She left the house to my sister Win and the contents to me, and Win said a pan on a hook was part of the house. # speaker: Mrs Tarrow
So I took it off the hook and caught the ten past four. I meant to be back for supper, once she'd had a fright. # speaker: Mrs Tarrow
*   ["What happened?"]
    ~ trust++
    She didn't come after me. So I took a room, to show her. Then I married the landlord. # speaker: Mrs Tarrow
*   ["A pan is contents."]
    ~ trust++
    Thank you. Do you know, I thought I'd enjoy hearing that more. # speaker: Mrs Tarrow
*   ["All that over a pan?"]
    ~ trust--
    It was a week after the funeral. It would have been over a spoon, if there'd been no pan. # speaker: Mrs Tarrow
-   The copper is polished thin. You know Win Orrell, of course. She is the one who rings the bell.
-> deck.onward

=== why_tonight ===
So long as there was a boat and I had the ticket, I hadn't left. I was only out. # speaker: Mrs Tarrow
You can't be out, over a bridge. Anyone can walk across at any hour. It would just be that I didn't. # speaker: Mrs Tarrow
*   {learned ? window} [Tell her about the two cups.]
    ~ trust += 2
    She looks straight ahead for the length of several links.
    That'll be the blue one. It's contents. # speaker: Mrs Tarrow
*   ["She'll be glad to see you."]
    ~ trust--
    You've met her, and you say that. # speaker: Mrs Tarrow
*   [Say nothing, and stay.]
    ~ trust++
    You watch the place where the water would be. After a while she lets you hold one handle.
-   -> deck.onward

=== lumb_rail ===
Mr Lumb is gripping the rail of a vessel that is doing one mile an hour on a flat calm.
This is my ninth ferry. People think I must hate them. I've a photograph of every one. # speaker: Mr Lumb
*   ["What becomes of the crews?"]
    There's a place for you in the toll booth. It has a heater. I did ask for a window on the river side. # speaker: Mr Lumb
*   ["Is it a good bridge?"]
    It's a lovely bridge. An ambulance can be over in fifty seconds. I'm sorry. It would be easier if it weren't. # speaker: Mr Lumb
-   You think of certain nights when you stood at this winch with a stretcher on deck, and it would not go any faster. You show him where to stand out of the drip.
-> deck.onward

=== clipboard ===
~ learned += bylaw
Form Twelve. I just confirm there's nothing outstanding. By-law nine, you know: the ferry shall run while any passenger holds an unclipped return. # speaker: Mr Lumb
He was looking at his shoes when Mrs Tarrow boarded. He has, now you think of it, looked at them ever since.
*   ["And if somebody did?"]
    One boat a day, at the Company's expense, until they used it. I'm obliged to tell anyone who asks. Nobody has ever asked. # speaker: Mr Lumb
*   ["You've filled it in already."]
    ~ learned += pencil
    In pencil. I always do them in pencil. # speaker: Mr Lumb
-   He lets you see that he has also brought an eraser.
-> deck.onward

=== pim_bench ===
I've got four bars on my own tomorrow, in front of the mayor. I thought if I stayed out in the damp I might get a chest. # speaker: Pim
*   (rehearsed) ["Play them now. Nobody can see you."]
    He gets three bars out, round and brown and surprisingly grave. The fourth turns over in the air. He goes back for it, and it holds.
*   ["I've been out in it nineteen years. Never had a cold."]
    He does his coat back up, bitterly.
-   ~ learned += window
I do Miss Orrell's paper. She puts two cups out whenever the boat's due, and then she puts one back. Mum says not to mention it. # speaker: Pim
-> deck.onward

=== logbook ===
Date, tide, three passengers{fares > 0:, {fares} pence in hand}. The column for Remarks is an inch wide. The night the river froze, your predecessor put "Stiff."
*   [Put "Fog."]
    It is the book's most popular remark.
*   [Put "As usual."]
    ~ log_entry = "As usual"
    You blot it. It is what you would have liked to go on putting.
*   [Put "Thank you."]
    ~ log_entry = "Thank you"
    It runs over into the column for Damage.
-   -> deck.onward

=== silence ===
You are {distance()} when the bell stops. # music: silence.ogg
You throw the winch out of gear. Without the bell you can't judge the ramp, and thirty tons will go a good way up a village street.
With the winch quiet you can hear the river going by underneath, and the fog dripping off the rail, and Pim swallowing.
That's my sister Win on that bell. She has never stopped anything in her life until she was asked twice. # speaker: Mrs Tarrow # show: tarrow tarrow.png
I can hear it from my bedroom, you know. Every fog for forty-one years. It's how I've known she was all right. # speaker: Mrs Tarrow
*   [Hail the landing.]
    You shout. The fog takes it from you politely and puts it somewhere.
*   [Count ten breaths.]
    You count ten, and ten more. Mrs Tarrow is not using hers.
-   You need a noise that will carry, and someone ashore to answer it.
*   [Ask Pim for his loudest note.]
    {pim_bench.rehearsed: He gives it all four bars, without a crack.|It sounds like a wardrobe being moved in heaven.} Dogs reply from two parishes. The bell does not.
*   [Ask Mr Lumb if he has a whistle.]
    He has a Company whistle, still in its tissue. The pea has not been fitted.
-   That leaves the pan. You unship the winch handle.
*   [Hand it to Mrs Tarrow.]
    ~ trust++
    She strikes twice, waits, and strikes once more. It is plainly a thing that once meant supper.
*   [Strike the pan yourself.]
    Not like that. Two and then one. She won't come in for anything else. # speaker: Mrs Tarrow
-   The note goes out over the water. Then, low down and a little to the left, the bell: two, and then one.
The rope broke. I'm up a ladder with a shoe. Is that my pan? # speaker: Win
Mrs Tarrow shuts her eyes. Her mouth tries one or two things that it has been keeping for this occasion.
Get down off that ladder. # speaker: Mrs Tarrow
The shoe resumes. It is slower than the rope, but you could land a ferry on it.
*   [Take her in dead slow.]
    You bring the ferry in a link at a time, to give everyone a chance to arrange their faces.
*   [Take her in smartly, before anyone can think.]
    You let in the gear. Mr Lumb sits down on the euphonium case, without having planned to.
-   -> landing

=== landing ===
The ramp grounds on Far Sallow. {lamp_lit: The bow lamp finds|You can just make out} a tall old woman at the foot of a ladder, putting on a shoe. # background: landing.png
Behind her are the pump, the chapel, and one lit kitchen with the door standing open. It is all there has ever been to Far Sallow, and you are always a little relieved to find it.
Pim goes off up the lane, to be shouted at and given cocoa. Mrs Tarrow walks as far as the hinge of the ramp and stops there, with the ticket out.
I don't know what comes next. I only ever planned as far as the boat. # speaker: Mrs Tarrow
You have seen it before, in horses. They will stand the whole river without a murmur, and then it is the last six inches, where the deck leaves off and the ground has not quite begun.
*   {learned ? quarrel} ["You said you'd be back for supper."]
    ~ trust++
    I didn't say which. # speaker: Mrs Tarrow
*   ["Nor did I."]
    ~ trust++
    She looks at you, and at the winch, and seems to notice for the first time that it is somebody else's night too.
*   ["Mind the step."]
    She minds it. She gives it her whole attention.
-   The clippers are in your pocket, warm from your leg. Mr Lumb has turned to the last page.
*   [Clip the ticket. # id: clip-ticket]
    It is so soft with handling that it hardly makes a sound.
    {trust >= 4: -> ending_supper | -> ending_pan}
*   {learned ? bylaw} [Ask Mr Lumb to read out by-law nine.] -> ending_bylaw
*   [Call to Win that there is a seat free.] -> ending_midstream

=== ending_supper ===
Mrs Tarrow goes down the ramp. The sisters stand a yard apart, each reading what has happened to her own face.
You've dented it. # speaker: Win
They take a handle each. At the gate Mrs Tarrow says something, and Win turns round and looks you over.
She says you've had no supper and you're out of work. Bring the one with the shoes. # speaker: Win
*   [Make the ferry fast first.]
    You put on two more turns than she needs. Mr Lumb waits, and takes his photograph, and does not hurry you.
*   [Leave her as she is.]
    She is on a chain, after all. It is only that you have never walked away without checking.
-   The last remark in the log is "{log_entry}." You hear the band at six from a kitchen chair, through an argument about where the hook used to be. # meta.mark: ending-supper # meta.add: crossings
-> END

=== ending_pan ===
Mrs Tarrow looks at the hole in the ticket. Then she puts the pan into your arms.
Give her that. I'll sit here a bit, and go home by the bridge when it's open. # speaker: Mrs Tarrow
You carry it up the slip. Win turns it over and studies the bottom for a long time.
*   ["She kept it polished."]
    She never made jam in it, then. # speaker: Win
*   ["She's just there. It's twelve yards."]
    I know how far it is. # speaker: Win
-   Win goes indoors. You close the log on "{log_entry}," Mr Lumb signs, and that is the ferry.
In September, on your shift in the toll booth, a tall old woman pays to walk over with one jar of damson. She asks if you do returns. # meta.mark: ending-damson # meta.add: crossings
-> END

=== ending_bylaw ===
He does not need the page. He gives it out like a man who has waited nine ferries to be asked.
So if I don't hand this in, I can come over, and have a cup of tea, and not have come back. # speaker: Mrs Tarrow
Daily, madam. You'd travel on a day ticket and keep that one somewhere dry. # speaker: Mr Lumb
She can stop an hour. The pan can stop the night. # speaker: Win
*   [Put the clippers away.]
    They go back in the pocket they have worn to their own shape.
*   [Drop the clippers over the side.]
    Mr Lumb records them as lost to weather.
-   He gets out his eraser.{learned ? pencil: So that is why he uses pencil.} He blows the crumbs off Form Twelve and into the river.
The bridge takes nine thousand cars a day. Underneath it, at ten past four, you take Mrs Tarrow. Under "{log_entry}" in the log there is a lengthening column of ditto marks. # meta.mark: ending-bylaw # meta.add: crossings
-> END

=== ending_midstream ===
I'm not setting foot on her side. # speaker: Win
You explain that the middle of the river is in neither parish. Win thinks it over, goes indoors, and comes out with a teapot and {learned ? window: both cups|two cups, suspiciously fast}.
You winch back out two hundred and ten yards and stop. Mr Lumb observes that he can't certify a crossing while it is still going on, and takes off his wet shoes.
*   [Keep to the far end of the deck.]
    You get only the tune of it: a long quarrel, a short silence, and then who has died.
*   [Find them a blanket.]
    There is just the one. They dispute it for a while and end up underneath.
-   Toward six the fog thins, and there is the bridge, enormous, and rather fine. Four bars of euphonium come down from it, {pim_bench.rehearsed: all four correct|three of them correct}.
Both sisters are asleep. The log says "{log_entry}," and wants a time of arrival. You give it another ten minutes. # meta.mark: ending-midstream # meta.add: crossings
-> END
