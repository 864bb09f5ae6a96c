/** The transforms, timings and history strategies that the presets use. */
package dev.kagari.transforms;
