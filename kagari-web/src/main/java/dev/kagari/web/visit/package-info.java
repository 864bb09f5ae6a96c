/** A tab's stay, which outlasts its sockets. */
package dev.kagari.web.visit;
