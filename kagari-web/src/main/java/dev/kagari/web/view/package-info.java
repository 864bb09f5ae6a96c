/** Steps, screens and media as the page shows them. */
package dev.kagari.web.view;
