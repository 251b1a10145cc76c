package org.sal.modules.sigma.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainYamlTest {
    private static final String RULE = """
            # A comment
            title: It's a#b # and a comment
            description: |
                One: line

                  # and another
            tags:
            - a.b
            - "c d"
            empty:
            detection:
                selection:
                    - Image|endswith: 'C:\\it''s'
                      '|all':
                          - http://x/:y   # why
                          - ''
                    - n: 0x10
                condition: selection
            """;

    private static final List<String> EDITS = List.of(
            "", " ", "  ", "\n", "\n\n", "\n  ", "\n    ", "- ", "-", ": ", ":", "#", " #", "'", "\"", "|", "\\", "x",
            "\u00E4", "[", "&", "? ", "\t", "...");

    @Test
    void whatItTakesIsWhatTheLibraryReads() {
        assertThat(PlainYaml.read(RULE, 1)).isNotNull();
        Random random = new Random(1);
        int taken = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder edited = new StringBuilder(RULE);
            for (int left = random.nextInt(4); left >= 0; left--) {
                int at = random.nextInt(edited.length());
                edited.replace(at, at + random.nextInt(3), EDITS.get(random.nextInt(EDITS.size())));
            }
            Node.Entries plain = PlainYaml.read(edited.toString(), 5);
            if (plain != null) {
                taken++;
                try {
                    assertThat(YamlReader.readAny(edited.toString(), 5))
                            .as("%s", edited)
                            .contains(plain);
                } catch (BadRule refused) {
                    throw new AssertionError(edited.toString(), refused);
                }
            }
        }
        assertThat(taken).isGreaterThan(4000);
    }
}
