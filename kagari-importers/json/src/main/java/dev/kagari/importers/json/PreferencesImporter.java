package dev.kagari.importers.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.state.Importer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** {@code preferences}: libGDX's, which are Java's properties on a desktop and shared preferences on Android. */
public final class PreferencesImporter implements Importer {
    private static final Pattern ROOT = Pattern.compile("(?:<[?!][^<]*+){0,20}+<(properties|map)\\s*/?>");

    @Override
    public String name() {
        return "preferences";
    }

    @Override
    public String description() {
        return "Reads a libGDX preferences file. Its keys become the variables.";
    }

    @Override
    public boolean isGeneric() {
        return true;
    }

    @Override
    public boolean recognises(byte[] file) {
        return ROOT.matcher(JsonImporter.beginning(file)).lookingAt();
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        Matcher root = ROOT.matcher(JsonImporter.beginning(file));
        return root.lookingAt() && root.group(1).equals("map")
                ? JsonImporter.asSave(name(), ofAndroid(file), List.of())
                : JsonImporter.asSave(name(), ofDesktop(file), List.of());
    }

    /** The file has only text. What libGDX would write for a number or a boolean is taken for one. */
    private static Map<String, Value> ofDesktop(byte[] file) throws IOException {
        var properties = new Properties();
        // Java's parser cannot read four bytes of UTF-8, such as an emoji's, but it can read the same text in UTF-16.
        String xml = new String(file, UTF_8)
                .replaceFirst("^\uFEFF?\\s*(<\\?xml[^>]*>)?", "<?xml version=\"1.0\" encoding=\"UTF-16\"?>");
        try {
            properties.loadFromXML(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_16)));
        } catch (IOException e) {
            throw new IOException("it is not the XML of Java's properties", e);
        }
        var variables = new HashMap<String, Value>();
        for (String name : properties.stringPropertyNames()) {
            String text = properties.getProperty(name);
            Value value = GdxJson.literal(text);
            boolean isExact = value instanceof Value.Bool
                    || (value instanceof Value.Int whole
                            && Long.toString(whole.value()).equals(text))
                    || (value instanceof Value.Real real
                            && Float.toString((float) real.value()).equals(text));
            variables.put(name, isExact ? value : Value.of(text));
        }
        return variables;
    }

    private static Map<String, Value> ofAndroid(byte[] file) throws IOException {
        // Android's parser has no switch for this, and an entity could read a file or fill the memory.
        if (new String(file, UTF_8).contains("<!DOCTYPE")) {
            throw new IOException("it has a document type, which Android never writes");
        }
        var variables = new HashMap<String, Value>();
        try {
            DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            Element map = parser.parse(
                            new InputSource(new StringReader(new String(file, UTF_8).replaceFirst("^\uFEFF", ""))))
                    .getDocumentElement();
            for (Node node = map.getFirstChild(); node != null; node = node.getNextSibling()) {
                if (node instanceof Element entry) {
                    variables.put(entry.getAttribute("name"), valueOf(entry));
                }
            }
        } catch (ParserConfigurationException | SAXException | NumberFormatException e) {
            throw new IOException("it is not the XML of Android's preferences", e);
        }
        return variables;
    }

    private static Value valueOf(Element entry) throws IOException {
        String value = entry.getAttribute("value");
        return switch (entry.getTagName()) {
            case "string" -> Value.of(entry.getFirstChild() instanceof Text text ? text.getWholeText() : "");
            case "int", "long" -> Value.of(Long.parseLong(value));
            case "float" -> Value.of(Double.parseDouble(value));
            case "boolean" -> Value.of(value.equals("true"));
            default -> throw new IOException("it has a kind of entry that libGDX does not write");
        };
    }
}
