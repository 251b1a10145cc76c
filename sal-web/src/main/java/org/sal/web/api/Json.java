package org.sal.web.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import org.sal.api.Value;
import org.sal.engine.live.Suppression;
import org.sal.formats.json.JsonValues;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** How our own types appear in answers. */
@Configuration(proxyBeanMethods = false)
class Json {
    @Bean
    Module values() {
        SpringDocUtils.getConfig().replaceWithClass(Value.class, Object.class);
        return new SimpleModule()
                .addSerializer(Value.class, writing((value, json) -> JsonValues.write(json, value)))
                .addSerializer(Suppression.class, writing(Suppression::write));
    }

    private interface Writing<T> {
        void write(T item, JsonGenerator json) throws IOException;
    }

    private static <T> JsonSerializer<T> writing(Writing<T> writing) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T item, JsonGenerator json, SerializerProvider unused) throws IOException {
                writing.write(item, json);
            }
        };
    }
}
