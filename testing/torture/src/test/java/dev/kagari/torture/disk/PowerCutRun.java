package dev.kagari.torture.disk;

import dev.kagari.api.storage.Backend;
import dev.kagari.backends.local.ImpatientFiles;
import dev.kagari.torture.crash.Expectations;
import dev.kagari.torture.crash.SaveAction;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One run of some deeds on a new simulated disk, in which one call may fail. From that call on, it works out before each
 * call all that a power cut could leave, and checks what a program would find on each such disk.
 */
final class PowerCutRun {
    private static final String ROOT = "/home/games/saves";

    enum Fault {
        DISK_FULL,
        PERMISSION_DENIED,
        /** The call is never made, nor any other, and a new process goes on. What was not synced is still in memory. */
        KILL
    }

    /** What the trials of one test share. */
    static final class Lab {
        private final Subject.Level level;
        private final boolean isWindows;
        private final List<SaveAction> deeds;
        private final Subject.Launcher players;
        private final Subject.Launcher surveyors;
        // A survey depends on nothing but the disk, and most disks come up again and again.
        private final Map<Node.Remains, Map<String, Long>> surveys = new HashMap<>();
        private final Set<String> syncSites = new TreeSet<>();
        private String siteTakenOut = "";

        Lab(Subject.Level level, boolean isWindows, List<SaveAction> deeds, Path scratch) throws IOException {
            this.isWindows = isWindows;
            this.level = level;
            this.deeds = deeds;
            players = level.launcher(scratch);
            surveyors = level.launcher(scratch);
        }

        /** Returns the number of calls made. */
        int cutPowerAtEveryCall() throws IOException {
            return new PowerCutRun(this, -1, Fault.KILL).run();
        }

        void fail(int call, Fault fault) throws IOException {
            new PowerCutRun(this, call, fault).run();
        }

        /** Each place in the backend's source that has been seen to sync. */
        Set<String> syncSites() {
            return Set.copyOf(syncSites);
        }

        void takeOut(String site) {
            siteTakenOut = site;
        }

        int disksChecked() {
            return surveys.size();
        }

        private Map<String, Long> survey(Node.FolderRemains remains) {
            return surveys.computeIfAbsent(remains, unused -> {
                try (Subject surveyor = surveyors.on(backendOn(remains.mount(), isWindows, (call, path) -> true))) {
                    return surveyor.survey();
                } catch (IOException e) {
                    throw new AssertionError("The saves cannot be read.", e);
                }
            });
        }
    }

    private final Lab lab;
    private final int failingCall;
    private final Fault fault;
    private final Node.Folder top = new Node.Folder();
    private final Expectations expectations = new Expectations();
    private final List<Subject> launched = new ArrayList<>();
    private String failed = "no call";
    private int calls;
    private boolean dead;
    private boolean over;
    private @Nullable Subject subject;
    private @Nullable AssertionError loss;

    private PowerCutRun(Lab lab, int failingCall, Fault fault) {
        this.lab = lab;
        this.failingCall = failingCall;
        this.fault = fault;
    }

    private interface Attempt {
        void on(Subject subject) throws IOException;
    }

    private int run() throws IOException {
        for (SaveAction deed : lab.deeds) {
            expectations.begin(deed);
            attempt(opened -> {
                opened.perform(deed);
                if (!dead) {
                    expectations.acknowledge(deed);
                }
            });
            cutPower("after " + deed);
        }
        // While a call fails, a survey may throw, but may not find a slot empty. The second has nothing in its way.
        for (int i = 0; i < 2; i++) {
            attempt(opened -> {
                Map<String, Long> found = opened.survey();
                if (!dead) {
                    expectations.check(found);
                }
            });
        }
        over = true;
        for (Subject each : launched) {
            each.close();
        }
        if (loss != null) {
            throw loss;
        }
        return calls;
    }

    private void attempt(Attempt attempt) {
        int before = calls;
        try {
            if (subject == null) {
                subject = lab.players.on(backendOn(top, lab.isWindows, this::allows));
                launched.add(subject);
            }
            attempt.on(subject);
        } catch (IOException e) {
            if (failingCall < before || failingCall >= calls) {
                lose("a later call throws although the disk is sound again", e);
            }
        } catch (AssertionError e) {
            lose("with the power on", e);
        }
        if (dead) {
            dead = false;
            subject = null;
        }
    }

    private boolean allows(String call, Path path) throws IOException {
        if (over) {
            return true;
        } else if (dead) {
            throw new IOException("The process is dead");
        }
        // A game's files have random names, so no two trials share a disk, and there would be millions to check.
        if (failingCall < 0 || lab.level == Subject.Level.BACKEND) {
            cutPower("before " + call + " " + path);
        }
        if (calls++ == failingCall) {
            failed = "%s at call %s, %s %s,".formatted(fault, failingCall, call, path);
            dead = fault == Fault.KILL;
            throw fault == Fault.PERMISSION_DENIED
                    ? new AccessDeniedException(path.toString())
                    : new FileSystemException(path.toString(), null, "No space left on device");
        }
        if (!call.startsWith("fsync")) {
            return true;
        }
        String site = call + " in " + caller();
        lab.syncSites.add(site);
        return !site.equals(lab.siteTakenOut);
    }

    /** Up to the failing call, the trial with no failure has seen the same disks. */
    private void cutPower(String when) {
        if (calls <= failingCall || loss != null) {
            return;
        }
        for (Node.FolderRemains remains : top.afterPowerCut()) {
            try {
                expectations.check(lab.survey(remains));
            } catch (AssertionError e) {
                lose("a power cut " + when + " can leave " + remains, e);
            }
        }
    }

    /** It is thrown at the end, where no handler of the subject's can catch it. */
    private void lose(String how, Throwable cause) {
        if (loss == null) {
            loss = new AssertionError("With %s failing, %s: %s".formatted(failed, how, cause.getMessage()), cause);
        }
    }

    private static Backend backendOn(Node.Folder top, boolean isWindows, SimulatedDisk.Kernel kernel)
            throws IOException {
        return ImpatientFiles.open(new SimulatedDisk(top, kernel, isWindows ? new WindowsRules(0) : null).path(ROOT));
    }

    private static String caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().endsWith(".FilesystemBackend")
                                && !frame.getMethodName().startsWith("lambda"))
                        .findFirst())
                .orElseThrow()
                .getMethodName();
    }
}
