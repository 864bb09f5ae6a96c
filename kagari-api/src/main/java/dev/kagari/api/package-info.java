/** What a game uses: it opens {@link dev.kagari.api.Kagari}, starts a game, saves and loads. */
package dev.kagari.api;
