/** Saves as files of their own: Kagari's, and other engines'. */
package dev.kagari.core.exchange;
