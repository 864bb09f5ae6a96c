/** The checks of the backend contract, which the testkit and the command both run. */
package dev.kagari.contract;
