package dev.kagari.engines.script.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Screen;
import java.util.List;
import org.junit.jupiter.api.Test;

class LazyScreenTest {
    private static Routine render(Instruction... code) {
        var routine = new Routine(0, "render", List.of(Type.Basic.SCREEN), List.of("screen"));
        routine.define(List.of(code), 1, 1);
        return routine;
    }

    @Test
    void rendersBeforeTheLastKeyframeNeverRun() {
        Screen room = Screen.EMPTY.withBackground("room.png");
        Routine keyframe =
                render(new Instruction(Op.PUSH, 0, room, null), new Instruction(Op.RETURN, 0, Type.NOTHING, null));
        Routine throwsIfRun = render(new Instruction(Op.LOAD_LOCAL, 0, Type.NOTHING, null));
        LazyScreen stage = new LazyScreen(Screen.EMPTY).then(throwsIfRun);

        assertThat(stage.then(keyframe).screen()).isEqualTo(room);
        assertThatThrownBy(stage::screen).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
