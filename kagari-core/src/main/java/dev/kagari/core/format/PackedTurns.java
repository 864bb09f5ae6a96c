package dev.kagari.core.format;

import dev.kagari.api.StoryException;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Turn;
import dev.kagari.core.trace.TurnBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * A gzip member of a long trace, which a game holds in place of its turns and copies into each save as it is.
 *
 * @param atBefore the index in the backlog of the last stop before it
 * @param at that of its own last stop
 */
record PackedTurns(GzipMembers.Member member, int atBefore, int at, int decisions) implements TurnBlock {
    static final int TURNS = 256;

    private static final int INDEX_ENTRY = 4 * Integer.BYTES;

    /** Packs the whole blocks of a trace that are not packed yet, and gives them all, oldest first. */
    static List<PackedTurns> of(PersistentList<Turn> turns) throws IOException {
        var ends = new ArrayDeque<PersistentList<Turn>>();
        for (var end = turns.first(turns.size() / TURNS * TURNS); !end.isEmpty(); end = end.first(end.size() - TURNS)) {
            ends.push(end);
        }
        var blocks = new ArrayList<PackedTurns>(ends.size());
        for (PersistentList<Turn> end : ends) {
            PersistentList.Packed<Turn> packed = end.packed();
            if (packed == null) {
                PersistentList<Turn> before = end.first(end.size() - TURNS);
                var block = new PackedTurns(
                        GzipMembers.Member.of(TraceFormat.writeTurns(end.from(before.size()))),
                        blocks.isEmpty() ? -1 : blocks.get(blocks.size() - 1).at,
                        end.last().segment().at(),
                        TurnBlock.decisionsIn(end));
                packed = new PersistentList.Packed<>(before, block);
                end.pack(packed);
            }
            blocks.add((PackedTurns) packed.block());
        }
        return blocks;
    }

    static byte[] indexOf(List<PackedTurns> blocks) {
        ByteBuffer index = ByteBuffer.allocate(blocks.size() * INDEX_ENTRY);
        for (PackedTurns block : blocks) {
            index.putInt(block.member.bytes().length)
                    .putInt(block.member.length())
                    .putInt(block.at)
                    .putInt(block.decisions);
        }
        return index.array();
    }

    /** The turns of a section, none of which is read yet. */
    static PersistentList<Turn> read(ByteBuffer section, ByteBuffer index) throws UnreadableException {
        if (section.remaining() < Long.BYTES
                || index.remaining() % INDEX_ENTRY != 0
                || index.remaining() / INDEX_ENTRY > TraceFormat.MAX_TURNS / TURNS) {
            throw JsonFields.wrong("the index of its trace");
        }
        long unpacked = section.getLong();
        PersistentList<Turn> turns = PersistentList.empty();
        for (int atBefore = -1; index.hasRemaining(); ) {
            int size = index.getInt();
            int length = index.getInt();
            int at = index.getInt();
            int decisions = index.getInt();
            unpacked -= length;
            if (size < 0
                    || size > section.remaining()
                    || length < 0
                    || unpacked < 0
                    || at < atBefore
                    || at > TraceFormat.MAX_STEPS
                    || decisions < 0
                    || decisions > turns.size() + TURNS) {
                throw JsonFields.wrong("the index of its trace");
            }
            var block = new PackedTurns(new GzipMembers.Member(new byte[size], length), atBefore, at, decisions);
            section.get(block.member.bytes());
            turns = turns.plus(block, TURNS);
            atBefore = at;
        }
        if (section.hasRemaining()) {
            throw JsonFields.wrong("the index of its trace");
        }
        return turns;
    }

    @Override
    public List<Turn> unpack() {
        try {
            List<Turn> turns = TraceFormat.readBlock(
                    GzipMembers.unpack(ByteBuffer.wrap(GzipMembers.pack(List.of(member)))), atBefore);
            if (turns.size() != TURNS || turns.get(TURNS - 1).segment().at() != at) {
                throw JsonFields.wrong("the index of its trace");
            }
            return turns;
        } catch (IOException | UnreadableException e) {
            throw new StoryException(
                    StoryException.Kind.RUNTIME,
                    "The save's older choices cannot be read, so it was edited. Load another.",
                    e);
        }
    }
}
