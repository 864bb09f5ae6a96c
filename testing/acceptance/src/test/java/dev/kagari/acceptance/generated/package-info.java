/**
 * Generates stories and patches in which every part has a hidden identity, and judges loads by those identities.
 *
 * <ul>
 *   <li>{@code Author} makes a {@code Plot} from a seed, and {@code Patcher} edits a copy.
 *   <li>{@code InkWriter} and {@code ScriptWriter} write a plot for an engine.
 *   <li>{@code Flow} and {@code Moment} play a plot with no engine, and {@code Truth} says where a save belongs.
 *   <li>{@code Trial} saves and loads real games through the public API, and {@code Judge} compares the two.
 * </ul>
 */
package dev.kagari.acceptance.generated;
