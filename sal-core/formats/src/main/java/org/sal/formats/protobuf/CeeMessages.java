package org.sal.formats.protobuf;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.cee.CeeEvent;
import org.sal.cee.CustomField;
import org.sal.cee.CustomList;
import org.sal.cee.CustomValue;
import org.sal.formats.event.BadRecord;

/** Between an event's fields and its protobuf message. The schema names the standard fields as we do. */
public final class CeeMessages {
    private static final Map<String, FieldDescriptor> STANDARD =
            Fields.STANDARD.stream().collect(Collectors.toMap(name -> name, CeeEvent.getDescriptor()::findFieldByName));
    private static final int LONGEST_DECIMAL = 1000;

    private CeeMessages() {}

    public static CeeEvent toMessage(Map<String, Value> event) {
        CeeEvent.Builder message = CeeEvent.newBuilder();
        event.forEach((name, value) -> {
            FieldDescriptor field = STANDARD.get(name);
            if (field == null) {
                message.addCustom(CustomField.newBuilder().setKey(name).setValue(toCustom(value)));
            } else if (field.isRepeated()) {
                value.items().forEach(item -> message.addRepeatedField(field, item.text()));
            } else {
                message.setField(
                        field,
                        switch (field.getJavaType()) {
                            case LONG -> ((Value.Time) value).micros();
                            case INT -> (int) ((Value.Whole) value).number();
                            case ENUM ->
                                field.getEnumType().findValueByName(value.text().toUpperCase(Locale.ROOT));
                            default -> value.text();
                        });
            }
        });
        return message.build();
    }

    public static Map<String, Value> toFields(CeeEvent message) {
        Map<String, Value> event = new LinkedHashMap<>();
        message.getAllFields().forEach((field, content) -> {
            if (STANDARD.containsKey(field.getName())) {
                event.put(field.getName(), toValue(content));
            }
        });
        for (CustomField custom : message.getCustomList()) {
            Value value = toValue(custom.getValue());
            String name = STANDARD.containsKey(custom.getKey()) ? "original." + custom.getKey() : custom.getKey();
            if (value != null && event.putIfAbsent(name.isEmpty() ? "_" : name, value) != null) {
                throw new BadRecord("the message has the custom key '" + Words.shorten(name, 60) + "' twice");
            }
        }
        return event;
    }

    private static Value toValue(Object content) {
        if (content instanceof Long micros) {
            return new Value.Time(micros);
        }
        if (content instanceof Integer port) {
            return Value.of(Integer.toUnsignedLong(port));
        }
        if (content instanceof EnumValueDescriptor choice) {
            return Value.of(choice.getName().toLowerCase(Locale.ROOT));
        }
        if (content instanceof List<?> items) {
            return new Value.Many(
                    items.stream().map(item -> Value.of(item.toString())).toList());
        }
        return Value.of(content.toString());
    }

    private static CustomValue toCustom(Value value) {
        CustomValue.Builder custom = CustomValue.newBuilder();
        if (value instanceof Value.Whole whole) {
            custom.setWhole(whole.number());
        } else if (value instanceof Value.Decimal) {
            custom.setDecimal(value.text());
        } else if (value instanceof Value.Flag flag) {
            custom.setFlag(flag.set());
        } else if (value instanceof Value.Many many) {
            custom.setList(CustomList.newBuilder()
                    .addAllItems(
                            many.items().stream().map(CeeMessages::toCustom).toList()));
        } else {
            custom.setText(value.text());
        }
        return custom.build();
    }

    private static @Nullable Value toValue(CustomValue custom) {
        return switch (custom.getKindCase()) {
            case TEXT -> custom.getText().isEmpty() ? null : Value.of(custom.getText());
            case WHOLE -> Value.of(custom.getWhole());
            case DECIMAL -> toDecimal(custom.getDecimal());
            case FLAG -> new Value.Flag(custom.getFlag());
            case LIST -> {
                List<Value> items = custom.getList().getItemsList().stream()
                        .map(CeeMessages::toValue)
                        .filter(Objects::nonNull)
                        .flatMap(item -> item.items().stream())
                        .toList();
                yield items.isEmpty() ? null : new Value.Many(items);
            }
            case KIND_NOT_SET -> null;
        };
    }

    private static Value toDecimal(String digits) {
        try {
            if (digits.length() <= LONGEST_DECIMAL) {
                return new Value.Decimal(new BigDecimal(digits));
            }
        } catch (NumberFormatException notANumber) {
            // Reported below.
        }
        throw new BadRecord("the decimal '" + Words.shorten(digits, 40) + "' is not a number of up to "
                + LONGEST_DECIMAL + " digits");
    }
}
