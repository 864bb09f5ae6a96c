/** The way of an autosave through timings and tees to its branches, and the slots over all branches. */
package dev.kagari.core.pipeline;
