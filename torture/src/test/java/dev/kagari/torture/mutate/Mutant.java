package dev.kagari.torture.mutate;

import java.io.Serializable;
import java.util.Map;

/**
 * A class with one small change.
 *
 * @param name its source file, line, change and ID, with tabs between them
 * @param tests the JUnit IDs of those that reach the change, with the milliseconds that each took
 */
@SuppressWarnings("ArrayRecordComponent") // Mutants are never compared.
record Mutant(String name, String className, byte[] bytes, Map<String, Integer> tests) implements Serializable {}
