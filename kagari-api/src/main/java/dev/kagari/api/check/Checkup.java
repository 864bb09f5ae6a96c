package dev.kagari.api.check;

import java.util.List;

/**
 * What the doctor looked at, and what came of it.
 *
 * @param verified the stored saves, meta and pieces of history that were read whole and are valid
 */
public record Checkup(int players, int verified, List<Finding> findings) {
    public boolean isSound() {
        return findings.stream().noneMatch(finding -> finding.kind().isProblem());
    }
}
