package org.example.camp

import dev.kagari.api.Kagari
import dev.kagari.api.Slot
import dev.kagari.api.state.Moment
import dev.kagari.api.state.StateLoad
import dev.kagari.jackson.ValueMapper
import java.nio.file.Path

sealed interface Fire {
    data object Out : Fire

    data class Burning(val logs: Int) : Fire
}

data class Camp(val night: Int = 0, val fire: Fire = Fire.Out, val pack: List<String> = listOf("flint"))

/** Goes on from the quick save, if there is one, for one more night. */
fun spendNight(data: Path): Camp =
    Kagari.builder().game("camp").data(data).open().use { kagari ->
        val mapper = ValueMapper()
        val game = kagari.startState()
        val loaded = game.load(Slot.quick()) as? StateLoad.Loaded
        val before = loaded?.let { mapper.fromVariables(it.moment(), Camp::class.java) } ?: Camp()
        val fire = if (before.fire === Fire.Out) Fire.Burning(3) else Fire.Out
        val after = before.copy(night = before.night + 1, fire = fire)
        game.commit(mapper.withVariables(Moment.EMPTY, after))
        game.save(Slot.quick())
        after
    }
