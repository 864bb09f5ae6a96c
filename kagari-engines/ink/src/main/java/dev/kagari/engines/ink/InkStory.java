package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled ink story. It is parsed once, and all its runs share the result. */
final class InkStory implements Story {
    private final CompiledInk compiled;
    private final Turnstile turnstile = new Turnstile();
    private final StoryMap map;
    private @Nullable Outline outline;
    private @Nullable InkSites sites;

    InkStory(CompiledInk compiled) {
        this.compiled = compiled;
        try {
            map = new StoryMap(compiled.root(), turnstile);
        } catch (Exception e) {
            throw CompiledInk.malformed(compiled.file(), e);
        }
    }

    @Override
    public String engine() {
        return InkEngine.NAME;
    }

    @Override
    public String hash() {
        return compiled.hash();
    }

    @Override
    public boolean hasPlace(String place) {
        return map.hasPlace(place);
    }

    @Override
    public boolean hasDraw(String place, String use) {
        return map.hasDraw(place, use);
    }

    @Override
    public synchronized Outline outline() {
        if (outline == null) {
            var names = new HashSet<>(
                    new InkRun(this, InkSnapshot.NO_HOST).variables().keySet());
            compiled.lists().forEach(list -> list.getItems().keySet().forEach(item -> names.add(item.getFullName())));
            outline = map.outline(names);
        }
        return outline;
    }

    @Override
    public List<Site> sites() {
        return siteIndex().all();
    }

    @Override
    public Snapshot carry(Snapshot old, Carrying save) {
        Snapshot rewritten = Carrier.carry(old, map, save);
        Run run = restore(rewritten, InkSnapshot.NO_HOST);
        run.advance();
        Snapshot settled = run.snapshot()
                .orElseThrow(() ->
                        new StoryException(StoryException.Kind.RUNTIME, "it does not arrive at the saved choice"));
        // Every later save of the game begins from these bytes, and ink cannot write or read back every state.
        return canRestore(settled.bytes()) ? settled : rewritten;
    }

    private boolean canRestore(byte[] stored) {
        try {
            restore(() -> stored, InkSnapshot.NO_HOST);
            return true;
        } catch (StoryException e) {
            return false;
        }
    }

    @Override
    public Value parseArgument(String text) {
        if (text.matches("-?(0|[1-9][0-9]{0,17})")) {
            return Value.of(Long.parseLong(text));
        } else if (text.matches("-?[0-9]+\\.[0-9]+")) {
            return Value.of(Double.parseDouble(text));
        }
        return text.matches("true|false") ? Value.of(Boolean.parseBoolean(text)) : Value.of(text);
    }

    @Override
    public Run start(Opening opening, Host host) {
        String entry = opening.entry();
        if (entry != null && map.parameters(entry).isEmpty()) {
            throw new StoryException(
                    StoryException.Kind.MISSING_ENTRY,
                    "%s has no knot or stitch named \"%s\" to start at.".formatted(compiled.file(), entry));
        }
        if (entry == null && !opening.arguments().isEmpty()) {
            throw new StoryException(
                    StoryException.Kind.ARGUMENTS, "The top of an ink story takes no arguments. Name an entry knot.");
        }
        var run = new InkRun(this, host);
        run.seed(opening.seed());
        try {
            opening.variables().forEach((name, value) -> run.perform(new Command.SetVariable(name, value)));
            if (entry != null) {
                run.perform(new Command.Jump(entry, opening.arguments()));
            }
        } catch (InkValues.Unsuitable e) {
            throw new StoryException(StoryException.Kind.ARGUMENTS, requireNonNull(e.getMessage()));
        }
        return run;
    }

    @Override
    public Run restore(Snapshot snapshot, Host host) {
        var run = new InkRun(this, host);
        run.restore(snapshot);
        return run;
    }

    synchronized InkSites siteIndex() {
        if (sites == null) {
            sites = new InkSites(compiled.root(), map);
        }
        return sites;
    }

    CompiledInk compiled() {
        return compiled;
    }

    Turnstile turnstile() {
        return turnstile;
    }

    StoryMap map() {
        return map;
    }
}
