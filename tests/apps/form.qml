// The form of form_gtk.cc, for Qt 5.15 and Qt 6. Much of it has no accessibility.
import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

ApplicationWindow {
    id: window

    property bool mayClose: false
    function report(text) { status.text = "Last: " + text }

    component Teller: Button { onClicked: report(text) }

    width: 480
    height: 520
    visible: true
    title: "Form"
    onClosing: function (event) {
        event.accepted = mayClose
        question.open()
    }

    menuBar: MenuBar {
        Menu {
            title: "&File"
            Action { text: "&New"; onTriggered: report("new") }
            Menu {
                title: "&Recent"
                Action { text: "One"; onTriggered: report("one") }
            }
            Action { text: "Print"; enabled: false }
        }
    }
    header: TabBar {
        id: tabs
        objectName: "form.tabs"
        Repeater {
            model: ["Fields", "Rows", "Tree", "Tricky", "Long"]
            TabButton { text: modelData }
        }
    }
    footer: Text { id: status; text: "Last: nothing" }

    StackLayout {
        anchors.fill: parent
        anchors.margins: 4
        currentIndex: tabs.currentIndex

        GridLayout {
            columns: 2
            rowSpacing: 2
            Text { text: "Name:" }
            TextField { id: name; objectName: "name_field" }
            Text { text: "Password:" }
            TextField { objectName: "password"; echoMode: TextInput.Password }
            CheckBox { text: "Subscribe"; Layout.columnSpan: 2 }
            RadioButton { text: "Small"; checked: true }
            RadioButton { text: "Large" }
            Text { text: "Colour:" }
            ComboBox { model: ["Red", "Green", "Blue"]; onActivated: report(currentText) }
            Text { text: "Age:" }
            SpinBox { editable: true }
            Text { text: "Volume:" }
            Slider { to: 100; stepSize: 1 }
            Text {
                text: "Pad"
                MouseArea {
                    anchors.fill: parent
                    hoverEnabled: true
                    acceptedButtons: Qt.LeftButton | Qt.RightButton
                    onEntered: if (status.text.endsWith("nothing")) report("hover")
                    onDoubleClicked: report("double click")
                    onClicked: function (mouse) { if (mouse.button === Qt.RightButton) padMenu.popup() }
                }
                Menu {
                    id: padMenu
                    Action { text: "Rename"; onTriggered: report("rename") }
                }
            }
            Button {
                text: "Submit"
                enabled: name.text !== ""
                onClicked: report("submitted " + name.text)
            }
        }

        TableView {
            id: table
            property string chosen: ""
            objectName: "table"
            clip: true
            model: prices
            delegate: Rectangle {
                readonly property bool selected: table.chosen === display
                implicitWidth: 120
                implicitHeight: 24
                color: selected ? "lightblue" : "white"
                Text { text: display }
                MouseArea { anchors.fill: parent; onClicked: table.chosen = display }
            }
        }

        Column {
            Text {
                id: fruit
                property bool expanded: false
                Accessible.role: Accessible.TreeItem
                Accessible.name: text
                text: "Fruit"
                MouseArea { anchors.fill: parent; onClicked: fruit.expanded = !fruit.expanded }
            }
            Text {
                id: apple
                Accessible.role: Accessible.TreeItem
                Accessible.name: text
                Accessible.selected: font.bold
                x: 20
                visible: fruit.expanded
                text: "Apple"
                MouseArea { anchors.fill: parent; onClicked: apple.font.bold = true }
            }
        }

        Column {
            readonly property bool done: moving.x === 300
            Button { text: "Start"; onClicked: slide.start() }
            Item {
                width: 400
                height: moving.height
                Teller { id: moving; text: "Moving" }
                NumberAnimation { id: slide; target: moving; property: "x"; to: 300; duration: 600 }
            }
            Teller { text: "Locked"; enabled: parent.done }
            Item {
                width: 400
                height: moving.height
                Teller { text: "Covered" }
                Teller { text: "Cover"; visible: !parent.parent.done }
            }
            Teller { text: "Late"; visible: parent.done }
            Button { text: "Freeze"; onClicked: freeze.start() }
            Timer { id: freeze; interval: 100; onTriggered: { for (;;) {} } }
        }

        ScrollView {
            clip: true
            Column {
                Repeater {
                    model: 60
                    Teller { text: "Step " + index }
                }
            }
        }
    }

    Dialog {
        id: question
        title: "Save the form?"
        modal: true
        anchors.centerIn: parent
        width: 300
        standardButtons: Dialog.Discard | Dialog.Cancel
        onDiscarded: {
            mayClose = true
            window.close()
        }
    }
}
