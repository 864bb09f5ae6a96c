package dev.kagari.api.storage;

/**
 * Decides what to save, and may lose detail. It must give the same result for the same save, since it runs for each
 * branch beneath it, on that branch's thread, and again for a retry. If it throws, the write fails.
 */
@FunctionalInterface
public interface Transform {
    Save apply(Save save);
}
