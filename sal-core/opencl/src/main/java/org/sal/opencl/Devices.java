package org.sal.opencl;

import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.JavaCL;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.backends.DeviceInfo;

/** Finds this machine's devices, and chooses one. */
final class Devices {
    private static final String GPU = "GPU";

    private Devices() {}

    static List<CLDevice> all() {
        String processor = System.getProperty("os.arch");
        if (!processor.matches("amd64|x86_64")) {
            throw new SalException("JavaCL has no native code for " + processor + " processors; use --backend cpu.");
        }
        List<CLDevice> devices = new ArrayList<>();
        Throwable failure = null;
        try {
            for (CLPlatform platform : JavaCL.listPlatforms()) {
                try {
                    devices.addAll(List.of(platform.listAllDevices(true)));
                } catch (CLException driverWithoutItsCard) {
                    failure = driverWithoutItsCard;
                }
            }
        } catch (RuntimeException | LinkageError noDriver) {
            failure = noDriver;
        }
        if (devices.isEmpty()) {
            String sentence =
                    "no OpenCL driver with a device was found; install your GPU's, or pocl-opencl-icd for the CPU.";
            throw failure == null ? new SalException(sentence) : new SalException(sentence, failure);
        }
        return devices;
    }

    /** By its number from 1, or by a part of its name. If none is wanted, the first GPU, else the first device. */
    static int choose(List<CLDevice> devices, String wanted) {
        List<DeviceInfo> known = devices.stream().map(Devices::describe).toList();
        IntStream indexes = IntStream.range(0, known.size());
        if (wanted.isBlank()) {
            return indexes.filter(index -> known.get(index).kind().equals(GPU))
                    .findFirst()
                    .orElse(0);
        }
        return indexes.filter(index -> wanted.matches("[0-9]{1,2}")
                        ? Integer.parseInt(wanted) == index + 1
                        : known.get(index).name().toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new SalException("SAL_OPENCL_DEVICE is '" + wanted
                        + "', which is neither the number of an OpenCL device nor in its name; this machine has "
                        + Words.list(known.stream().map(DeviceInfo::name).toList(), 8) + "."));
    }

    static DeviceInfo describe(CLDevice device) {
        Set<CLDevice.Type> types = device.getType();
        return new DeviceInfo(
                device.getName().strip(),
                types.contains(CLDevice.Type.GPU) ? GPU : types.contains(CLDevice.Type.CPU) ? "CPU" : "accelerator",
                device.getPlatform().getName().strip(),
                device.getMaxComputeUnits(),
                device.getGlobalMemSize(),
                device.getMaxMemAllocSize());
    }
}
