package dev.kagari.core.save;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.backport.Hex;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the tallies few. A launch counts under the name {@code DEVICE.LAUNCH.RANDOM}, so that two never share one. A device
 * adds its older launches up under the name {@code DEVICE}, with the number of the last of them as the count of changes.
 */
public final class LaunchTallies {
    /** Another copy of the game may still be running, and counting under one of these. */
    private static final int KEPT = 32;

    private static final Pattern LAUNCH = Pattern.compile("([0-9a-f]{16})\\.([0-9]{1,18})\\.[0-9a-f]{16}");

    private LaunchTallies() {}

    /** The name for a new launch. It adds up the device's older launches first, if there are many. */
    public static String begin(Map<String, MergeableMeta.Tally> tallies, String device) {
        var launches = new HashMap<String, Long>();
        for (String writer : tallies.keySet()) {
            Matcher name = LAUNCH.matcher(writer);
            if (name.matches() && name.group(1).equals(device)) {
                launches.put(writer, Long.parseLong(name.group(2)));
            }
        }
        MergeableMeta.Tally sum = tallies.getOrDefault(device, new MergeableMeta.Tally(0, Map.of()));
        long latest = launches.values().stream().reduce(sum.changes(), Math::max);
        if (launches.size() >= 2 * KEPT && latest - KEPT > sum.changes()) {
            var totals = new HashMap<>(sum.totals());
            launches.forEach((writer, launch) -> {
                if (launch <= latest - KEPT) {
                    requireNonNull(tallies.get(writer))
                            .totals()
                            .forEach((counter, total) -> totals.merge(counter, total, MergeableMeta::saturatedSum));
                }
            });
            tallies.put(device, new MergeableMeta.Tally(latest - KEPT, totals));
            tallies.keySet().removeIf(writer -> isAddedUp(tallies, writer));
        }
        return device + "." + (latest + 1) + "." + Hex.of(Ids.next());
    }

    /** Whether a launch's tally is part of its device's sum. */
    public static boolean isAddedUp(Map<String, MergeableMeta.Tally> tallies, String writer) {
        Matcher name = LAUNCH.matcher(writer);
        MergeableMeta.Tally sum = name.matches() ? tallies.get(name.group(1)) : null;
        return sum != null && Long.parseLong(name.group(2)) <= sum.changes();
    }
}
