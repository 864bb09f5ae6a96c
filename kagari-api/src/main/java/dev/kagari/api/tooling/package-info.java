/** What core, the command and the Guice module need of each other. Exported to them alone. */
package dev.kagari.api.tooling;
