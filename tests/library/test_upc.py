"""A shop barcode is one code in each of the forms that readers give it."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from companion.inputs.reads import Reads
from companion.library.upc import forms
from tests.support.service import service


def test_upc_a_and_ean_13_find_each_other():
    assert forms("036000291452") == ["036000291452", "0036000291452"]
    assert forms("0036000291452") == ["0036000291452", "036000291452"]


@pytest.mark.parametrize("short", ["04252614", "01234531", "01234543", "01234565"])
def test_upc_e_agrees_with_the_photo_decoder(short):
    bars = zxingcpp.create_barcode(short, zxingcpp.BarcodeFormat.UPCE).to_image(scale=2)
    decoded = zxingcpp.read_barcode(bars).text
    assert len(forms(short)) == 3
    assert sorted(forms(decoded)) == sorted(forms(short))


@pytest.mark.parametrize(
    "code", ["036000291453", "4006381333931", "96385074", "0009351929", "00036000291452", "S5", "٠٤٢٥٢٦١٤"]
)
def test_any_other_code_has_one_form(code):
    assert forms(code) == [code]


def test_a_resting_card_is_one_read_in_either_form():
    reads = Reads()
    assert [reads.is_new(code, 0) for code in ("036000291452", "0036000291452")] == [True, False]


@pytest.mark.parametrize("bound", ["036000291452", "0036000291452"])
def test_a_card_bound_in_one_form_is_found_by_any_scanner_and_by_a_photo(tmp_path, bound):
    bars, photo = zxingcpp.create_barcode("036000291452", zxingcpp.BarcodeFormat.UPCA).to_image(3), BytesIO()
    Image.frombuffer("L", bars.shape[::-1], bytes(memoryview(bars))).save(photo, "PNG")
    with service(tmp_path) as table:
        library = table.table.library
        with library.file.writing() as database:  # as format 1 stored it: the code as it was read
            database.execute("INSERT INTO tags VALUES (?, 'barrenia', 's5', 0, '')", [bound])
        table.play("new barrenia")
        assert table.get("/ui/photo", photo.getvalue())["ref"] == "S5"
        assert [library.owner(read).id for read in ("036000291452", "0036000291452")] == ["S5", "S5"]
