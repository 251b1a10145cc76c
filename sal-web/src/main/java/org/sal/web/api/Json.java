package org.sal.web.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import org.sal.api.Value;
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
        return new SimpleModule().addSerializer(Value.class, new JsonSerializer<Value>() {
            @Override
            public void serialize(Value value, JsonGenerator json, SerializerProvider unused) throws IOException {
                JsonValues.write(json, value);
            }
        });
    }
}
