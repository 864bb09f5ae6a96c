/** Keeps a local and a remote store in step, and copies between stores. */
package dev.kagari.core.sync;
