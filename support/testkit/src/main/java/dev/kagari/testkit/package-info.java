/** Contracts for providers, and stand-ins for the tests of a game. */
package dev.kagari.testkit;
