/** The stack machine that runs a compiled script. */
package dev.kagari.engines.script.run;
