import java.io.FileInputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.MessageFormat;
import java.util.Arrays;
import java.util.PropertyResourceBundle;

/** Prints a bundle as a query string. With more arguments, it prints one message, formatted. */
class Dump {
    public static void main(String[] args) throws Exception {
        // This loads through Properties, as UTF-8 or else as ISO-8859-1.
        var bundle = new PropertyResourceBundle(new FileInputStream(args[0]));
        if (args.length > 1) {
            Object[] values = Arrays.stream(args).skip(2).map(Integer::valueOf).toArray();
            print(args[1], MessageFormat.format(bundle.getString(args[1]), values));
        } else {
            bundle.keySet().forEach(key -> print(key, bundle.getString(key)));
        }
    }

    static void print(String key, String value) {
        var utf8 = StandardCharsets.UTF_8;
        System.out.print(URLEncoder.encode(key, utf8) + "=" + URLEncoder.encode(value, utf8) + "&");
    }
}
