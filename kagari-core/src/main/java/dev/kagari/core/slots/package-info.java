/** The model of a slot: its stored saves, the one rule that resolves them, and the one procedure that applies it. */
package dev.kagari.core.slots;
