// Qt Quick Controls as a developer writes them. Each handler reports to the status label.
import QtQuick
import QtQuick.Controls
import QtQuick.Layouts

ApplicationWindow {
    id: window

    function report(text) { status.text = text }

    width: 480
    height: 600
    visible: true
    title: "Gallery"

    menuBar: MenuBar {
        Menu {
            title: "&Trip"
            Action { text: "&Book"; onTriggered: report("booked") }
            Menu {
                title: "Share"
                Action { text: "By mail"; onTriggered: report("mailed") }
            }
            Action { text: "&Cancel..."; onTriggered: question.open() }
            Action { text: "Notes"; onTriggered: notes.open() }
        }
        Menu {
            title: "&View"
            Action { text: "Compact"; checkable: true; onToggled: report("compact " + checked) }
        }
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 8

        TabBar {
            Layout.fillWidth: true
            onCurrentIndexChanged: report("tab " + currentIndex)
            TabButton { text: "Outward" }
            TabButton { text: "Return" }
        }
        RowLayout {
            Label { text: "Traveller:" }
            TextField { Layout.fillWidth: true; onTextEdited: report("traveller " + text) }
        }
        RowLayout {
            Label { text: "PIN:" }
            TextField { Layout.fillWidth: true; echoMode: TextInput.Password }
        }
        RowLayout {
            ComboBox {
                Accessible.name: "Class"
                editable: true
                model: ["Second", "First", "Sleeper"]
                onActivated: report("class " + currentText)
            }
            ComboBox {
                Accessible.name: "Seat"
                model: Array.from({ length: 120 }, (_, i) => "Seat " + i)
                onActivated: report(currentText)
            }
            SpinBox { Accessible.name: "Adults"; editable: true; onValueModified: report("adults " + value) }
        }
        RowLayout {
            Slider { Accessible.name: "Budget"; to: 500; stepSize: 5; onMoved: report("budget " + value) }
            Slider { Accessible.name: "Comfort"; onMoved: report("comfort " + value.toFixed(1)) }
            SpinBox { Accessible.name: "Bags"; stepSize: 2; onValueModified: report("bags " + value) }
        }
        ListView {
            id: stops
            Accessible.role: Accessible.List
            Accessible.name: "Stops"
            Layout.fillWidth: true
            Layout.fillHeight: true
            clip: true
            model: 300
            ScrollBar.vertical: ScrollBar {}
            delegate: ItemDelegate {
                width: stops.width
                text: "Stop " + index
                onClicked: report("stop " + index)
            }
        }
        ScrollView {
            Layout.fillWidth: true
            Layout.preferredHeight: 80
            clip: true
            Column {
                CheckBox { text: "Secret"; visible: false }
                Repeater {
                    model: 20
                    CheckBox { text: "Extra " + index; onToggled: report("extra " + index) }
                }
            }
        }
        RowLayout {
            Button { text: "Pay"; onClicked: report("paid") }
            Button { text: "Refund"; enabled: false }
            Button { text: "Veiled"; onClicked: report("veiled"); MouseArea { anchors.fill: parent } }
            Button { text: "Map"; onClicked: drawer.open() }
            Rectangle {
                Accessible.role: Accessible.Button
                Accessible.name: "Custom"
                width: 30
                height: 20
                MouseArea { anchors.fill: parent; onClicked: report("custom") }
            }
        }
        Label { id: status; text: "ready"; Accessible.description: "status" }
    }

    Drawer {
        id: drawer
        width: 150
        height: window.height
        Button { text: "Fold"; onClicked: drawer.close() }
    }

    Dialog {
        id: question
        title: "Cancel the trip?"
        modal: true
        anchors.centerIn: parent
        standardButtons: Dialog.Yes | Dialog.No
        onAccepted: report("cancelled")
        Label { text: "The fee is not refunded." }
    }

    Dialog {
        id: notes
        title: "Notes"
        x: 250
        y: 100
        closePolicy: Popup.NoAutoClose
        standardButtons: Dialog.Close
        Label { text: "Bring a passport." }
    }
}
