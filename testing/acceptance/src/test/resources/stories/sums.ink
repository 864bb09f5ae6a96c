VAR yards = 360
VAR half = 0.25
~ yards -= 60
~ half = half * 2
{yards == 300} {yards != 300} {half == 0.5} {half != 0.5} {yards == 300.0} {true == 1.0} {INT(FLOOR(2.5))} {INT(CEILING(2.5))} {INT(-2.5)}
-> END
