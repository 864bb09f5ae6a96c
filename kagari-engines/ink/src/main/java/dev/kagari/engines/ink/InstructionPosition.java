package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.Container;

/** A position among a story's instructions. */
record InstructionPosition(Container container, int index) {
    /** As ink's saved state writes it. */
    String path() {
        String holder = container.getPath().toString();
        return holder.isEmpty() ? String.valueOf(index) : holder + "." + index;
    }
}
