/** Saves on several devices and in several stores: forks, what a sync moves, and copying. */
package dev.kagari.api.sync;
