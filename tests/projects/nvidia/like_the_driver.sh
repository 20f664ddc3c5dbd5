#!/usr/bin/env bash
# A cubin from ptxas is laid out as OpenCL's driver would lay it out.
source "$(dirname "$0")/../../support/shell/nvidia.sh"
need_both_ptxas

call='.param .b64 text; .param .b32 count; st.param.b64 [text], %rd0; call (count), vprintf, (text, text);'
with_instruction "cvta.const.u64 %rd0, table; { $call }"
sed -i -e '/^\.entry/i .extern .func (.param .b32 count) vprintf(.param .b64 text, .param .b64 values);' \
    -e '/^\.entry/i .const .u32 table = 5;' handed_out.ptx

for release in 12 13; do
    succeeds compile --devices nvidia:sm_75 --devices nvidia:sm_90 --required "$(ptxas $release)"
    is_silent
    link_app
    for capability in 75 90; do
        on $capability 13.0 run_app
        # The driver crashes if the address of vprintf is to be put into a constant bank.
        succeeds readelf --relocs --symbols --wide blobs/1
        has_line "\.rela?\.text\.value"
        has_no_line 'nv\.constant4'
        # The constant `table` is not at address 0, where a pointer to it would equal NULL.
        has_line ': 0+[1-9a-f][0-9a-f]* +4 OBJECT .* table$'
    done
done

# An older ptxas cannot be told where to put that address.
cat >old_ptxas <<SCRIPT
#!/bin/sh
case "\$*" in
--version) echo 'release 11.8' ;;
*position-independent*) exit 1 ;;
*) exec "$CLEMBED_TEST_CUDA_12/bin/ptxas" "\$@" ;;
esac
SCRIPT
chmod +x old_ptxas
succeeds capture a.clpack --devices nvidia:sm_80 --required --tool=ptxas=./old_ptxas
has_line 'it gets PTX only: a cubin from ptxas 11.8 that calls printf may crash the driver. Use ptxas 12.0 or later'
holds a.clpack 'PTX sm_80'
with_instruction ''
succeeds capture a.clpack --devices nvidia:sm_80 --required --tool=ptxas=./old_ptxas
holds a.clpack 'cubin sm_80, PTX sm_80'
