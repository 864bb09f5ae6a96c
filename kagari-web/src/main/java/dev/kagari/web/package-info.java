/** Serves a story to browsers on this machine. */
package dev.kagari.web;
